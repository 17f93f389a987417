# Java key stores.
style: single-dash
flags: -list:read-only -printcert:read-only -v -rfc -keystore=use -file=use -alias= -storepass= -delete:destroys-local
