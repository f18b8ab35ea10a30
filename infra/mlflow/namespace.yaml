apiVersion: v1
kind: Namespace
metadata:
  name: anyray-mlflow
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
# Nothing here talks to Kubernetes, so the account has no role and no token.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: mlflow
automountServiceAccountToken: false
