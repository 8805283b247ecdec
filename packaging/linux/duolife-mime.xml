<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-cells">
    <comment>Life pattern in plain text</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="text/x-life-rle">
    <comment>Life pattern in RLE</comment>
    <sub-class-of type="text/plain"/>
    <!-- Utah raster images have the same extension. They are not text, which tells them apart. -->
    <glob pattern="*.rle"/>
  </mime-type>
  <mime-type type="text/x-life-macrocell">
    <comment>Life pattern in macrocell</comment>
    <sub-class-of type="text/plain"/>
    <!-- Other programs use the extension too, so the first line counts for more. -->
    <glob pattern="*.mc" weight="40"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="application/x-life-macrocell+gzip">
    <comment>Life pattern in compressed macrocell</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="*.mc.gz"/>
  </mime-type>
</mime-info>
