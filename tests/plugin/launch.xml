<?xml version="1.0" encoding="UTF-8"?>
<!-- For Protégé's launcher: the order in which its bundles must start. -->
<launch>
  <frameworkProperties>
    <property name="org.osgi.framework.bootdelegation" value="sun.*,com.sun.*"/>
    <property name="org.osgi.framework.system.packages.extra"
              value="javax.xml.parsers,org.xml.sax,org.xml.sax.ext,org.xml.sax.helpers,org.osgi.service.log"/>
  </frameworkProperties>
  <bundles>
    <search path="bundles"/>
    <bundle name="protege-common.jar"/>
  </bundles>
  <bundles>
    <search path="bundles"/>
    <bundle name="org.eclipse.equinox.common.jar"/>
    <bundle name="org.eclipse.equinox.supplement.jar"/>
  </bundles>
  <bundles>
    <search path="bundles"/>
    <bundle name="org.eclipse.equinox.registry.jar"/>
    <bundle name="protege-editor-core.jar"/>
  </bundles>
  <bundles>
    <search path="bundles"/>
  </bundles>
  <bundles>
    <search path="${user.home}/.Protege/plugins"/>
  </bundles>
</launch>
