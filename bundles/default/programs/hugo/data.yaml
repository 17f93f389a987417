# Static site generators.
names: jekyll zola mdbook
effects: runs-project
style: lenient
flags: -d|--destination=write
when: [{first: deploy, effects: publishes}]
