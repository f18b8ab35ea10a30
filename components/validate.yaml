# PIPELINE DEFINITION
# Name: validate
# Description: Check the cohort, and stop the run if it is unsound.
# Inputs:
#    development: system.Dataset
#    expect_code: str [Default: '']
#    salt: str [Default: '']
#    settings: str
#    summary: system.Artifact
#    test: system.Dataset
# Outputs:
#    out: system.Artifact
components:
  comp-validate:
    executorLabel: exec-validate
    inputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Artifact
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
          description: 'A JSON object with these sections of params.yaml: checks,
            repeats.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-validate:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --development={{$.inputs.artifacts['development'].path}}
        - --test={{$.inputs.artifacts['test'].path}}
        - --summary={{$.inputs.artifacts['summary'].path}}
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - validate
        image: anyray-cpu:latest
pipelineInfo:
  name: validate
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: validate
    tasks:
      validate:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-validate
        inputs:
          artifacts:
            development:
              componentInputArtifact: development
            summary:
              componentInputArtifact: summary
            test:
              componentInputArtifact: test
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: validate
  inputDefinitions:
    artifacts:
      development:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      summary:
        artifactType:
          schemaTitle: system.Artifact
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
        description: 'A JSON object with these sections of params.yaml: checks, repeats.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      out:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
