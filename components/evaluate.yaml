# PIPELINE DEFINITION
# Name: evaluate
# Description: Score the test images, and compare the variants on each machine.
# Inputs:
#    crops: system.Dataset
#    expect_code: str [Default: '']
#    models: system.Model
#    salt: str [Default: '']
#    settings: str
#    sweeps: system.Dataset
# Outputs:
#    results: system.Metrics
#    scores: system.Dataset
components:
  comp-evaluate:
    executorLabel: exec-evaluate
    inputDefinitions:
      artifacts:
        crops:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        sweeps:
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
          description: 'A JSON object with these sections of params.yaml: variants,
            repeats, evaluate.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        results:
          artifactType:
            schemaTitle: system.Metrics
            schemaVersion: 0.0.1
        scores:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-evaluate:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --crops={{$.inputs.artifacts['crops'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --sweeps={{$.inputs.artifacts['sweeps'].path}}
        - --results={{$.outputs.artifacts['results'].path}}
        - --scores={{$.outputs.artifacts['scores'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - evaluate
        image: anyray-cuda:latest
pipelineInfo:
  name: evaluate
root:
  dag:
    outputs:
      artifacts:
        results:
          artifactSelectors:
          - outputArtifactKey: results
            producerSubtask: evaluate
        scores:
          artifactSelectors:
          - outputArtifactKey: scores
            producerSubtask: evaluate
    tasks:
      evaluate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-evaluate
        inputs:
          artifacts:
            crops:
              componentInputArtifact: crops
            models:
              componentInputArtifact: models
            sweeps:
              componentInputArtifact: sweeps
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: evaluate
  inputDefinitions:
    artifacts:
      crops:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      models:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
      sweeps:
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
        description: 'A JSON object with these sections of params.yaml: variants,
          repeats, evaluate.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      results:
        artifactType:
          schemaTitle: system.Metrics
          schemaVersion: 0.0.1
      scores:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
