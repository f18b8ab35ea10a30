# PIPELINE DEFINITION
# Name: preprocess
# Description: Normalise the development crops for one variant.
# Inputs:
#    crops: system.Dataset
#    expect_code: str [Default: '']
#    salt: str [Default: '']
#    settings: str
#    variant: str
# Outputs:
#    out: system.Dataset
components:
  comp-preprocess:
    executorLabel: exec-preprocess
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
      parameters:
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
        settings:
          description: 'A JSON object with these sections of params.yaml: variants.'
          parameterType: STRING
        variant:
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-preprocess:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preprocess
        image: anyray-cpu:latest
pipelineInfo:
  name: preprocess
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: preprocess
    tasks:
      preprocess:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preprocess
        inputs:
          artifacts:
            crops:
              componentInputArtifact: crops
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
            variant:
              componentInputParameter: variant
        taskInfo:
          name: preprocess
  inputDefinitions:
    artifacts:
      crops:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
    parameters:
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
      settings:
        description: 'A JSON object with these sections of params.yaml: variants.'
        parameterType: STRING
      variant:
        parameterType: STRING
  outputDefinitions:
    artifacts:
      out:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
