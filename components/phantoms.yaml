# PIPELINE DEFINITION
# Name: phantoms
# Description: Generate synthetic chests and their label table.
# Inputs:
#    expect_code: str [Default: '']
#    salt: str [Default: '']
#    settings: str
# Outputs:
#    out: system.Dataset
components:
  comp-phantoms:
    executorLabel: exec-phantoms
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
          description: 'A JSON object with these sections of params.yaml: none.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-phantoms:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - phantoms
        image: anyray-cpu:latest
pipelineInfo:
  name: phantoms
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: phantoms
    tasks:
      phantoms:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-phantoms
        inputs:
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: phantoms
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
        description: 'A JSON object with these sections of params.yaml: none.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      out:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
