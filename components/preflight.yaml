# PIPELINE DEFINITION
# Name: preflight
# Description: Check the settings that need PyTorch, and fetch the pretrained weights.
# Inputs:
#    expect_code: str [Default: '']
#    salt: str [Default: '']
#    settings: str
# Outputs:
#    out: system.Artifact
components:
  comp-preflight:
    executorLabel: exec-preflight
    inputDefinitions:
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
          description: 'A JSON object with these sections of params.yaml: crop, variants,
            train, sweep.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-preflight:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - preflight
        image: anyray-cpu:latest
pipelineInfo:
  name: preflight
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: preflight
    tasks:
      preflight:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-preflight
        inputs:
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: preflight
  inputDefinitions:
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
        description: 'A JSON object with these sections of params.yaml: crop, variants,
          train, sweep.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      out:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
