# PIPELINE DEFINITION
# Name: resolve
# Description: Digest the contents of the images and the label table.
# Inputs:
#    expect_code: str [Default: '']
#    hashes: str [Default: '']
#    images: str [Default: '']
#    labels: str [Default: '']
#    repo: str [Default: '']
#    revision: str [Default: '']
#    salt: str [Default: '']
#    settings: str
# Outputs:
#    digest: str
components:
  comp-resolve:
    executorLabel: exec-resolve
    inputDefinitions:
      parameters:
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
      parameters:
        digest:
          parameterType: STRING
deploymentSpec:
  executors:
    exec-resolve:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "images", "Then": "--images={{$.inputs.parameters[''images'']}}"}}'
        - '{"IfPresent": {"InputName": "labels", "Then": "--labels={{$.inputs.parameters[''labels'']}}"}}'
        - '{"IfPresent": {"InputName": "repo", "Then": "--repo={{$.inputs.parameters[''repo'']}}"}}'
        - '{"IfPresent": {"InputName": "revision", "Then": "--revision={{$.inputs.parameters[''revision'']}}"}}'
        - '{"IfPresent": {"InputName": "hashes", "Then": "--hashes={{$.inputs.parameters[''hashes'']}}"}}'
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --digest={{$.outputs.parameters['digest'].output_file}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - resolve
        image: anyray-cpu:latest
pipelineInfo:
  name: resolve
root:
  dag:
    outputs:
      parameters:
        digest:
          valueFromParameter:
            outputParameterKey: digest
            producerSubtask: resolve
    tasks:
      resolve:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-resolve
        inputs:
          parameters:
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
            revision:
              componentInputParameter: revision
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: resolve
  inputDefinitions:
    parameters:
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
    parameters:
      digest:
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
