# PIPELINE DEFINITION
# Name: identify
# Description: Digest a container's code, your own weights and the pseudonym key, for Kubeflow's cache.
# Inputs:
#    expect_code: str [Default: '']
#    salt: str [Default: '']
#    settings: str
# Outputs:
#    code: str
#    key: str
#    weights: str
components:
  comp-identify:
    executorLabel: exec-identify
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
          description: 'A JSON object with these sections of params.yaml: crop, train.'
          parameterType: STRING
    outputDefinitions:
      parameters:
        code:
          parameterType: STRING
        key:
          parameterType: STRING
        weights:
          parameterType: STRING
deploymentSpec:
  executors:
    exec-identify:
      container:
        args:
        - --settings={{$.inputs.parameters['settings']}}
        - '{"IfPresent": {"InputName": "expect_code", "Then": "--expect-code={{$.inputs.parameters[''expect_code'']}}"}}'
        - --code={{$.outputs.parameters['code'].output_file}}
        - --weights={{$.outputs.parameters['weights'].output_file}}
        - --key={{$.outputs.parameters['key'].output_file}}
        - --executor-input={{$}}
        command:
        - anyray
        - stage
        - identify
        image: anyray-cpu:latest
pipelineInfo:
  name: identify
root:
  dag:
    outputs:
      parameters:
        code:
          valueFromParameter:
            outputParameterKey: code
            producerSubtask: identify
        key:
          valueFromParameter:
            outputParameterKey: key
            producerSubtask: identify
        weights:
          valueFromParameter:
            outputParameterKey: weights
            producerSubtask: identify
    tasks:
      identify:
        cachingOptions:
          enableCache: true
        componentRef:
          name: comp-identify
        inputs:
          parameters:
            expect_code:
              componentInputParameter: expect_code
            salt:
              componentInputParameter: salt
            settings:
              componentInputParameter: settings
        taskInfo:
          name: identify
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
        description: 'A JSON object with these sections of params.yaml: crop, train.'
        parameterType: STRING
  outputDefinitions:
    parameters:
      code:
        parameterType: STRING
      key:
        parameterType: STRING
      weights:
        parameterType: STRING
schemaVersion: 2.1.0
sdkVersion: kfp-2.18.2
