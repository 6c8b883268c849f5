<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="Driver" point="org.protege.editor.core.application.EditorKitHook">
    <class value="ontogap.driver.Driver"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>
</plugin>
