# Add to .gitlab-ci.yml, and set LEVELAUDIT_REPOSITORY to the git URL of levelaudit.
.levels:
  # Use an image that has what your engine needs too.
  image: rust:1
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  cache:
    key: levelaudit
    paths: [.levelaudit]
    when: always
  before_script:
    # From outside the checkout, where no rust-toolchain.toml applies. Cargo skips a build that is cached.
    - (cd / && cargo install --locked --git "$LEVELAUDIT_REPOSITORY" --root "$CI_PROJECT_DIR/.levelaudit" levelaudit)
    - export PATH="$CI_PROJECT_DIR/.levelaudit/bin:$PATH"

level-shares:
  extends: .levels
  parallel: 4
  script:
    - levelaudit --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out shares
  artifacts:
    paths: [shares]

levels:
  extends: .levels
  needs: [level-shares]
  variables:
    GIT_DEPTH: "0"
  script:
    # A first, scheduled or manual pipeline has all zeros for the commit before.
    - |
      since=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}
      case $since in
        *[!0]*) levelaudit --merge shares --since "$since" ;;
        *) levelaudit --merge shares --since HEAD ;;
      esac
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml
      codequality: reports/code-quality.json
