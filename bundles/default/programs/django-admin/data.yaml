# Django's management commands.
names: django manage.py django-admin.py
commands:
  flush reset_db: destroys-remote
  migrate: {effects: changes, when: [{operand: zero, effects: destroys-remote}]}
  shell: {effects: runs-code, flags: -c|--command=python, stdin: python}
  diffsettings dumpdata: may-print-secrets
  test check runserver makemigrations showmigrations sqlmigrate makemessages compilemessages collectstatic:
    effects: runs-project
    style: lenient
