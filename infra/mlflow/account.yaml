apiVersion: batch/v1
kind: Job
metadata:
  name: mlflow-account
spec:
  backoffLimit: 10  # it fails until the server is up
  ttlSecondsAfterFinished: 60  # a Job can't be changed, so it makes way for the next apply
  template:
    metadata:
      labels: {app: mlflow-account}
    spec:
      restartPolicy: OnFailure
      serviceAccountName: mlflow
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: account
          image: anyray-cpu:latest
          command: [python, /etc/mlflow/add_account.py]
          env:
            - {name: MLFLOW_TRACKING_URI, value: "http://mlflow.anyray-mlflow:5000"}
            - {name: MLFLOW_TRACKING_USERNAME, value: admin}
            - name: MLFLOW_TRACKING_PASSWORD
              valueFrom:
                secretKeyRef: {name: mlflow, key: MLFLOW_AUTH_ADMIN_PASSWORD}
            - name: PIPELINE_PASSWORD
              valueFrom:
                secretKeyRef: {name: mlflow, key: PIPELINE_PASSWORD}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: files, mountPath: /etc/mlflow, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: files, configMap: {name: mlflow-files}}
        - {name: tmp, emptyDir: {}}
