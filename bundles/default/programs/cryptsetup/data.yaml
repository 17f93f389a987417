# Encrypted volumes.
commands:
  status luksDump isLuks: read-only
  luksFormat erase|luksErase reencrypt: writes-disk
  luksKillSlot luksRemoveKey: destroys-local
