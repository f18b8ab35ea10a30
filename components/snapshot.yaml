# PIPELINE DEFINITION
# Name: snapshot
# Description: Copy the images and the label table, so that the study has one fixed version of them.
# Inputs:
#    digest: str [Default: '']
#    expect_code: str [Default: '']
#    hashes: str [Default: '']
#    images: str [Default: '']
#    labels: str [Default: '']
#    repo: str [Default: '']
#    resolved: str [Default: '']
#    revision: str [Default: '']
#    salt: str [Default: '']
#    settings: str
# Outputs:
#    out: system.Dataset
components:
  comp-snapshot:
    executorLabel: exec-snapshot
    inputDefinitions:
      parameters:
        digest:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        expect_code:
          defaultValue: ''
          description: The `code` that identify gave in this image. With other code,
            the task fails.
          isOptional: true
          parameterType: STRING
        hashes:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        images:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        labels:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        repo:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        resolved:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        revision:
          defaultValue: ''
          isOptional: true
          parameterType: STRING
        salt:
          defaultValue: ''
          description: Any text. It only enters the cache's key.
          isOptional: true
          parameterType: STRING
        settings:
          description: 'A JSON object with these sections of params.yaml: source.'
          parameterType: STRING
    outputDefinitions:
      artifacts:
        out:
          artifactType:
            schemaTitle: system.Dataset
            schemaVersion: 0.0.1
deploymentSpec:
  executors:
    exec-snapshot:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "images", "Then": "--images={{$.inputs.parameters[''images'']}}"}}'
        - '{"IfPresent": {"InputName": "labels", "Then": "--labels={{$.inputs.parameters[''labels'']}}"}}'
        - '{"IfPresent": {"InputName": "repo", "Then": "--repo={{$.inputs.parameters[''repo'']}}"}}'
        - '{"IfPresent": {"InputName": "revision", "Then": "--revision={{$.inputs.parameters[''revision'']}}"}}'
        - '{"IfPresent": {"InputName": "digest", "Then": "--digest={{$.inputs.parameters[''digest'']}}"}}'
        - '{"IfPresent": {"InputName": "resolved", "Then": "--resolved={{$.inputs.parameters[''resolved'']}}"}}'
        - '{"IfPresent": {"InputName": "hashes", "Then": "--hashes={{$.inputs.parameters[''hashes'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --out={{$.outputs.artifacts['out'].path}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - snapshot
        image: anyray-cpu:latest
pipelineInfo:
  name: snapshot
root:
  dag:
    outputs:
      artifacts:
        out:
          artifactSelectors:
          - outputArtifactKey: out
            producerSubtask: snapshot
    tasks:
      snapshot:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-snapshot
        inputs:
          parameters:
            digest:
              componentInputParameter: digest
            expect_code:
              componentInputParameter: expect_code
            hashes:
              componentInputParameter: hashes
            images:
              componentInputParameter: images
            labels:
              componentInputParameter: labels
            repo:
              componentInputParameter: repo
            resolved:
              componentInputParameter: resolved
            revision:
              componentInputParameter: revision
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: snapshot
  inputDefinitions:
    parameters:
      digest:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      expect_code:
        defaultValue: ''
        description: The `code` that identify gave in this image. With other code,
          the task fails.
        isOptional: true
        parameterType: STRING
      hashes:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      images:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      labels:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      repo:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      resolved:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      revision:
        defaultValue: ''
        isOptional: true
        parameterType: STRING
      salt:
        defaultValue: ''
        description: Any text. It only enters the cache's key.
        isOptional: true
        parameterType: STRING
      settings:
        description: 'A JSON object with these sections of params.yaml: source.'
        parameterType: STRING
  outputDefinitions:
    artifacts:
      out:
        artifactType:
          schemaTitle: system.Dataset
          schemaVersion: 0.0.1
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
