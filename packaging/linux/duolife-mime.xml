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
</mime-info>
