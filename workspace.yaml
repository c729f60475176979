load_from:
  - python_module:
      module_name: minutebench_assets.definitions
      location_name: minutebench
