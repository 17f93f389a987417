# Database migrations for SQLAlchemy.
commands: {current history heads show check revision: runs-project, upgrade stamp: changes, downgrade: destroys-remote}
