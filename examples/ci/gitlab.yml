# Add to .gitlab-ci.yml, and set LEVELAUDIT_REPOSITORY to the git URL of levelaudit.
levels:
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # A merge request's reports are compared with those of its target branch.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0"
  cache:
    key: levelaudit
    paths: [.levelaudit]
    when: always
  script:
    # From outside the checkout, where no rust-toolchain.toml applies. Cargo skips a build that is cached.
    - (cd / && cargo install --locked --git "$LEVELAUDIT_REPOSITORY" --root "$CI_PROJECT_DIR/.levelaudit" levelaudit)
    - export PATH="$CI_PROJECT_DIR/.levelaudit/bin:$PATH"
    # A first, scheduled or manual pipeline has all zeros for the commit before. Its history still shows a lost lock.
    - |
      since=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}
      case $since in
        *[!0]*) levelaudit --since "$since" ;;
        *) echo "No earlier commit to compare with."; levelaudit --since HEAD ;;
      esac
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml
      codequality: reports/code-quality.json
