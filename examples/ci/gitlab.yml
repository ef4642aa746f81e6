# Add to .gitlab-ci.yml, and set LEVELAUDIT_REPOSITORY to the git URL of levelaudit.
levels:
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - cargo install --locked --git "$LEVELAUDIT_REPOSITORY" levelaudit
    - levelaudit --since "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml
      codequality: reports/code-quality.json
