# The study's settings. After a change, `anyray run` redoes only what depends on it.
format: 1
name: study  # of the MLflow experiment and the registered model

source:  # only ever read; local paths or s3:// addresses
  images: images
  labels: labels.csv

cohort:
  train_on: machine  # every other machine is an unseen test set
  test_share: 0.15  # of that machine's patients, sealed
  frame: 320  # whole images are kept at this side, in pixels

checks:
  max_set_aside: 0.2  # the share of files that may be unusable before the run stops

crop:
  size: 160  # the network's input
  margin: 0.05

repeats:
  seeds: 5
  validation_share: 0.2

# normalisation: none, he, clahe, um, xm    augmentation: none, geometric, xm, machines
# objective: plain, dst, agreement, locating
# Each takes settings too, as in `normalisation: {name: clahe, tiles: 4}`.
variants:
  baseline: {normalisation: none, augmentation: none, objective: plain}
  he: {normalisation: he, augmentation: geometric, objective: plain}
  clahe: {normalisation: clahe, augmentation: geometric, objective: plain}
  um: {normalisation: um, augmentation: geometric, objective: plain}
  xm: {normalisation: xm, augmentation: xm, objective: plain}
  dst: {normalisation: xm, augmentation: xm, objective: dst}
  robust:
    normalisation: {name: he, smoothing: 1, flattening: 0.6}
    augmentation: {name: machines, lesions: 0.5, findings: 2, bedside: 0.3}
    objective: locating
    train:
      primed: true  # starts from shipped weights that have learnt to find lesions in phantoms
      antialiased: true  # blurs each feature map before halving it
      adversary: 0.004  # each batch is learnt a second time, changed slightly for the worse
      steps: 300
      batch: 8  # each chest passes through two machines
      learning_rate: 0.0007
      averaging: 0.5
      validations: 1

train:
  backbone: mobilenetv3_small_100.lamb_in1k  # any timm model
  weights: imagenet  # or random, or a .safetensors file
  steps: 300
  batch: 16
  optimiser: adamw
  learning_rate: 0.001
  weight_decay: 0.01
  schedule: one-cycle
  validations: 6  # the best of these is kept
  sensitivity: 0.9  # the threshold reaches this on validation data
  device: auto

sweep:
  gamma: [0.2, 0.33, 0.5, 0.7, 1.4, 2, 3, 5]
  sharpness: [-12, -8, -4, 4, 8, 12]
  noise: [0.02, 0.04, 0.07, 0.1]

evaluate:
  reference: xm  # every other variant is tested against this one
  alpha: 0.05

promote:  # a model becomes the champion only if it passes all of these; they are no clinical standard
  min_cases: 20  # patients of each class, for a machine to be judged
  min_auc: 0.8  # the lower end of its interval, on every machine
  min_sensitivity: 0.8
  min_specificity: 0.5
  max_flip_rate: 0.1
  unproven: []  # unseen machines that may have too few cases without blocking promotion
  margin: 0.05  # of AUC, for being no worse than the champion
