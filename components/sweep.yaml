# PIPELINE DEFINITION
# Name: sweep
# Description: Score one variant's models on the same chests through simulated machines.
# Inputs:
#    development: system.Dataset
#    expect_code: str [Default: '']
#    models: system.Model
#    salt: str [Default: '']
#    settings: str
#    test: system.Dataset
#    variant: str
# Outputs:
#    out: system.Dataset
components:
  comp-sweep:
    executorLabel: exec-sweep
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        models:
          artifactType:
            schemaTitle: system.Model
            schemaVersion: 0.0.1
        test:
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
            repeats, sweep.'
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
    exec-sweep:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - --variant={{$.inputs.parameters['variant']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --models={{$.inputs.artifacts['models'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - sweep
        image: anyray-cuda:latest
pipelineInfo:
  name: sweep
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: sweep
    tasks:
      sweep:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-sweep
        inputs:
          artifacts:
            development:
              componentInputArtifact: development
            models:
              componentInputArtifact: models
            test:
              componentInputArtifact: test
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
          name: sweep
  inputDefinitions:
    artifacts:
      development:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      models:
        artifactType:
          schemaTitle: system.Model
          schemaVersion: 0.0.1
      test:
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
          repeats, sweep.'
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
