- id: levelaudit
  name: Audit the levels
  entry: levelaudit --playouts 0 --out .levelaudit
  language: rust
  files: (?i)\.(jsonc?|lock|toml)$
  pass_filenames: false
