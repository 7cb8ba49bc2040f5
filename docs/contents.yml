# The site's sidebar.
root: README
subtrees:
  - caption: Start here
    entries:
      - file: docs/tutorial
      - file: docs/glossary
      - file: docs/troubleshooting
  - caption: How to
    entries:
      - file: docs/how-to/evaluate
      - file: docs/how-to/run
      - file: docs/how-to/agents
      - file: docs/how-to/results
      - file: docs/how-to/published
      - file: docs/how-to/paper
      - file: docs/how-to/train
      - file: docs/how-to/import
      - file: docs/how-to/benchmark
      - file: docs/how-to/tests
      - file: docs/tasks
      - file: docs/how-to/operate
      - file: docs/how-to/serve
      - file: docs/how-to/workers
      - file: docs/how-to/containers
      - file: docs/how-to/dmoj
      - file: docs/how-to/contests
      - file: docs/how-to/export
  - caption: Reference
    entries:
      - file: docs/reference/commands
      - file: docs/reference/settings
      - file: docs/reference/api
      - file: docs/reference/python
      - file: docs/reference/pages
      - file: docs/reference/export
      - file: docs/reference/formats
      - file: docs/reference/packages
      - file: docs/reference/languages
      - file: docs/reference/judging
      - file: docs/reference/replies
      - file: docs/reference/analysis
  - caption: Explanation
    entries:
      - file: docs/explanation/scoring
      - file: docs/explanation/trust
      - file: docs/explanation/answers
      - file: docs/explanation/sandbox
      - file: docs/figures
  - caption: Contributing
    entries:
      - file: docs/development
      - file: docs/architecture
      - file: docs/extending
      - file: CHANGELOG
