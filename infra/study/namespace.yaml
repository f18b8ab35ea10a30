apiVersion: v1
kind: Namespace
metadata:
  name: anyray
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
    anyray/mlflow-client: "true"
