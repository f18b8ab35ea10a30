# PIPELINE DEFINITION
# Name: ingest
# Description: Read every file, match it with its label, and split the patients.
# Inputs:
#    expect_code: str [Default: '']
#    salt: str [Default: '']
#    settings: str
#    snapshot: system.Dataset
# Outputs:
#    development: system.Dataset
#    ledger: system.Artifact
#    summary: system.Artifact
#    test: system.Dataset
components:
  comp-ingest:
    executorLabel: exec-ingest
    inputDefinitions:
      artifacts:
        snapshot:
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
          description: 'A JSON object with these sections of params.yaml: cohort.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        development:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
        ledger:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        summary:
          artifactType:
            schemaTitle: system.Artifact
            schemaVersion: 0.0.1
        test:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-ingest:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --snapshot={{$.inputs.artifacts['snapshot'].path}}
        - --development={{$.outputs.artifacts['development'].path}}
        - --test={{$.outputs.artifacts['test'].path}}
        - --summary={{$.outputs.artifacts['summary'].path}}
        - --ledger={{$.outputs.artifacts['ledger'].path}}/ledger.csv
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - ingest
        image: anyray-cpu:latest
pipelineInfo:
  name: ingest
root:
  dag:
    outputs:
      artifacts:
        development:
          artifactSelectors:
          - outputArtifactKey: development
            producerSubtask: ingest
        ledger:
          artifactSelectors:
          - outputArtifactKey: ledger
            producerSubtask: ingest
        summary:
          artifactSelectors:
          - outputArtifactKey: summary
            producerSubtask: ingest
        test:
          artifactSelectors:
          - outputArtifactKey: test
            producerSubtask: ingest
    tasks:
      ingest:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-ingest
        inputs:
          artifacts:
            snapshot:
              componentInputArtifact: snapshot
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: ingest
  inputDefinitions:
    artifacts:
      snapshot:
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
        description: 'A JSON object with these sections of params.yaml: cohort.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      development:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
      ledger:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      summary:
        artifactType:
          schemaTitle: system.Artifact
          schemaVersion: 0.0.1
      test:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
