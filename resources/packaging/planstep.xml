<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-planstep">
    <comment>planstep workspace</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="planstep"/>
    <glob pattern="*.planstep"/>
    <!-- A SQLite database whose application id is PLST. -->
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="PLST"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
