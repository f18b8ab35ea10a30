# PIPELINE DEFINITION
# Name: train-dst
# Description: Train one variant's seeds with the DST/DCP objective.
# Inputs:
#    checkpoints: str [Default: '']
#    crops: system.Dataset
#    expect_code: str [Default: '']
#    normalised: system.Dataset
#    salt: str [Default: '']
#    seeds: str [Default: '']
#    settings: str
#    variant: str
# Outputs:
#    out: system.Model
components:
  comp-train-dst:
    executorLabel: exec-train-dst
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        normalised:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
        checkpoints:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        seeds:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, crop, train.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-train-dst:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "seeds", "Then": "--seeds={{$.inputs.parameters[''seeds'']}}"}}'
        - '{"IfPresent": {"InputName": "checkpoints", "Then": "--checkpoints={{$.inputs.parameters[''checkpoints'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --normalised={{$.inputs.artifacts['normalised'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - train-dst
        image: anyray-cuda:latest
pipelineInfo:
  name: train-dst
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: train-dst
    tasks:
      train-dst:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-train-dst
        inputs:
          artifacts:
            crops:
              componentInputArtifact: crops
            normalised:
              componentInputArtifact: normalised
          parameters:
            checkpoints:
              componentInputParameter: checkpoints
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            seeds:
              componentInputParameter: seeds
            settings:
              componentInputParameter: settings
            variant:
              componentInputParameter: variant
        taskInfo:
          name: train-dst
  inputDefinitions:
    artifacts:
      crops:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      normalised:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
    parameters:
      checkpoints:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      expect_code:
        defaultValue: ''
        description: The `code` that identify gave in this image. With other code,
          the task fails.
        isOptional: true
        parameterType: STRING
      salt:
        defaultValue: ''
        description: Any text. It only enters the cache's key.
        isOptional: true
        parameterType: STRING
      seeds:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      settings:
        description: 'A JSON object with these sections of params.yaml: variants,
          repeats, crop, train.'
        parameterType: STRING
      variant:
        parameterType: STRING
  outputDefinitions:
    artifacts:
      out:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
