apiVersion: v1
kind: ServiceAccount
metadata:
  name: anyray-pipeline
---
# What Argo's executor and KFP's driver and launcher ask for. The stages themselves need nothing.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: anyray-pipeline
rules:
  - apiGroups: [argoproj.io]
    resources: [workflowtaskresults]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [kfp-launcher]
    verbs: [get]
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [mlpipeline-minio-artifact]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: anyray-pipeline
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: anyray-pipeline}
subjects:
  - {kind: ServiceAccount, name: anyray-pipeline}
