# What each preset changes in params.yaml.
quick: {}

paper:
  cohort: {frame: 768}
  crop: {size: 512}
  repeats: {seeds: 10}
  variants:
    robust:
      train: {primed: false, steps: 15000, batch: 4, learning_rate: 0.003}
  train:
    backbone: tf_efficientnet_b6.aa_in1k
    steps: 30000
    batch: 4
    optimiser: adam
    learning_rate: 0.003
    weight_decay: 0
    schedule: cosine
    validations: 20

demo:
  name: demo
  source: {images: phantoms/images, labels: phantoms/labels.csv}
  cohort: {train_on: phantom-dr, frame: 224}
  crop: {size: 96}
  repeats: {seeds: 2}
  variants:
    robust:
      train: {primed: false, steps: 120}  # its patients are the phantoms that priming learns from
  train: {steps: 120, validations: 3}
