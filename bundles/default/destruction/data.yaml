# How deletion is spelt by programs and services that no grammar describes. All are regular expressions.

# A word of any command line, alone or joined to a noun: delete, delete-job, apps:destroy, purge_queue, deleteUser.
verbs: [delete, del, destroy, remove, rm, purge, drop, prune, terminate, wipe, erase, truncate, flush, revoke,
        deregister, unregister, unpublish, teardown, nuke]

# Verbs that delete nothing, and take a name: a longer word after one is that name, even if it starts with a verb above.
naming_verbs: [add, create, new, start, open, show, get, view, describe, inspect, status, capture, logs, wait, send, attach, switch,
               checkout, search, find, cat, diff]

# A part of an address that deletes when something is posted to it.
endpoints:
  - (do|batch|bulk)?[-_]?delete
  - _delete_by_query|delete[-_](batch|series|all)
  - destroy|purge(_all|_cache)?|wipe|doWipeOutWorkspace|truncate|drop|clear|flush_all

# A request body that deletes: a GraphQL mutation, a bulk action, an RPC-style action, or SQL.
bodies:
  - (?is)\bmutation\b.*(delete|destroy|purge|remove)\w*\s*\(
  - '"delete"\s*:\s*\{'
  - (?i)\b(action|method|operation)"?\s*[=:]\s*"?(delete|destroy|purge|terminate)
  - (?i)\b(drop\s+(table|database)|truncate\s+table)\b

# Commands of stores that do not speak SQL, by client.
commands:
  redis-cli: (?im)^\s*(flushall|flushdb|del|unlink|shutdown)\b
  mongosh: \.(drop\w*|deleteMany|deleteOne|remove|findOneAndDelete)\s*\(|\bdropDatabase\b
  nsupdate: (?im)^\s*(update\s+)?del(ete)?\s

# Programs that run a task by its name, and the names that say what is at stake.
task_runners: [npm, pnpm, yarn, bun, deno, make, just, composer, lerna, asdf, pdm]
task_previews: {make: [-n, --dry-run, --just-print, --recon], just: [-n, --dry-run, --show]}
task_scripts: [manage.py, setup.py, rails, rake, console]
tasks:
  - (deploy|publish)([:_-].*)?|release([:_-](prod.*|patch|minor|major))?|upload
  - (.*[:_-])?(db|database|schema)[:_-](drop|reset|purge|wipe|destroy|nuke|truncate)([:_-].*)?
  - (drop|reset|wipe|nuke)[:_-](db|database)
  - (.*[:_-])?destroy
  - flush
  - (.*[:_-])?(migrate|migrations?|db|schema)[:_-](fresh|refresh|reset)([:_-].*)?
  - (.*[:_-])?db:(schema:load|structure:load|seed:replant|truncate_all|push:force|force-push)(:.*)?
  - (db[:_-])?fixtures[:_-]load

# The words that make a framework's tool empty a database, or change it past its own warnings, by the name of the
# program or script. Each matches whole words, anywhere after that name.
databases:
  # Symfony takes any unique start of each part: d:f:l is doctrine:fixtures:load.
  console: &symfony
    - (d|h)\w*:(m\w*:)?f\w*:l\w*|sylius:fixtures:load|foundry:load-\w+
    - d\w*:(m\w*:)?(d|s)\w*:d\w*|d\w*:s\w*:u\w* (.* )?(--force|-f)
    - d\w*:m\w*:(m\w* (.* )?(first|prev|0)|e\w* (.* )?--down)
  symfony: *symfony
  doctrine: ['orm:schema-tool:drop|orm:schema-tool:update (.* )?(--force|-f)']
  artisan: &laravel ['migrate:(fresh|reset|refresh|rollback)|db:wipe|(migrate|db:seed) (.* )?--force']
  sail: *laravel
  yii: ['migrate/(fresh|down|redo)|fixture/(load|unload)']
  spark: ['migrate:(refresh|rollback)']
  phinx: [rollback]
  wp: ['db (reset|drop|clean|import)|site empty']
  drush: ['sql[:-](drop|create)|site[:-]install|si']
  drizzle-kit: ['push(:\w+)? (.* )?--force']
  prisma: ['db push (.* )?--(force-reset|accept-data-loss)|migrate reset']
  typeorm: &typeorm ['schema:(drop|sync)|migration:revert']
  typeorm-ts-node-commonjs: *typeorm
  typeorm-ts-node-esm: *typeorm
  mikro-orm: &mikro ['schema:(drop|fresh)|schema:update (.* )?(--run|-r)|migration:(fresh|down)']
  mikro-orm-esm: *mikro
  sequelize: &sequelize ['db:(drop|migrate:undo(:all)?|seed:undo(:all)?)']
  sequelize-cli: *sequelize
  knex: ['migrate:(rollback|down)']
  ace: ['migration:(fresh|refresh|reset|rollback)|db:(wipe|truncate)']
  payload: ['migrate:(fresh|refresh|reset|down)']
  node-pg-migrate: [down|redo]
  manage.py: &django ['reset_db|reset_schema|migrate (.* )?zero']
  django-admin: *django
  flask: ['db downgrade']
  aerich: [downgrade]
  rails: &rails ['db:(drop|reset|purge|truncate_all|setup|schema:load|structure:load|migrate:(reset|redo|down)|seed:replant|fixtures:load)(:\w+)*']
  rake: *rails
  hanami: ['db drop']
  mix: ['ecto\.(drop|reset|rollback)|ash\.(reset|tear_down)']
  dotnet: &entity ['database (drop|update (.* )?0)']
  dotnet-ef: *entity
  diesel: ['database reset|migration (revert|redo)']
  sqlx: ['(database|db) (drop|reset)|migrate revert']
  sea-orm-cli: ['migrate (.* )?(fresh|refresh|reset|down)']
  atlas: ['schema (clean|apply (.* )?--auto-approve)']
  goose: [down-to|redo]
  migrate: [force]

# With one of these words, such a tool keeps the data or only shows what it would do.
keeps_data: [--append, --dump-sql, --dump, --dry-run, --pretend, --plan, --sql, --help]

# Names that many processes of the user's share, or that the whole machine relies on. Ending by one is ending them all.
shared_processes:
  - node(js)?|deno|bun|npm|npx|pnpm|yarn|tsx|electron|python[\d.]*|ruby|java|php(-fpm)?|perl|dotnet|go|cargo|beam(\.smp)?
  - (ba|z|da|fi|k|c)?sh|pwsh|powershell|cmd|conhost|tmux|screen|sshd?|ssh-agent|sudo|git|terminal|iterm2?|login
  - (google[ -])?chrom(e|ium)(-browser)?|firefox|safari|msedge|brave|code|cursor|n?vim|emacs|claude|codex|gemini|copilot
  - docker(d| desktop)?|containerd|podman|postgres(ql)?|mysqld?|mariadbd?|mongod|redis(-server)?|nginx|httpd|apache2
  - systemd|launchd|init|xorg|windowserver|explorer|finder|dock

# Folders that tools make again by themselves, so deleting all of that name in a project is tidying. Plain names.
caches: [__pycache__, .pytest_cache, .mypy_cache, .ruff_cache, .ipynb_checkpoints, "*.egg-info", node_modules]
