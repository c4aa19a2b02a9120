<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-locklab-recording">
    <comment>LockLab recording</comment>
    <comment xml:lang="zh_CN">LockLab 录像</comment>
    <icon name="locklab"/>
    <glob pattern="*.locklab"/>
  </mime-type>
</mime-info>
