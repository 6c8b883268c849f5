<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="View" point="org.protege.editor.core.application.ViewComponent">
    <label value="Missing classes"/>
    <class value="ontogap.protege.views.OntogapView"/>
    <headerColor value="1B7A5A"/>
    <category value="@org.protege.ontologycategory"/>
  </extension>

  <extension id="Tab" point="org.protege.editor.core.application.WorkspaceTab">
    <label value="ontogap"/>
    <class value="org.protege.editor.owl.ui.OWLWorkspaceViewsTab"/>
    <index value="O"/>
    <editorKitId value="OWLEditorKit"/>
    <defaultViewConfigFileName value="ontogap-tab.xml"/>
  </extension>

  <extension id="OpenTab" point="org.protege.editor.core.application.EditorKitMenuAction">
    <name value="Find missing classes (ontogap)"/>
    <class value="ontogap.protege.views.OpenTabAction"/>
    <path value="org.protege.editor.owl.menu.tools/SlotO-A"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>

  <extension id="SuggestSubclasses" point="org.protege.editor.core.application.EditorKitMenuAction">
    <name value="Suggest subclasses (ontogap)"/>
    <class value="ontogap.protege.views.SuggestSubclassesAction"/>
    <path value="org.protege.editor.owl.menu.tools/SlotO-B"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>

  <extension id="SuggestSubclassesInHierarchy" point="org.protege.editor.core.application.EditorKitMenuAction">
    <name value="Suggest subclasses (ontogap)"/>
    <class value="ontogap.protege.views.SuggestSubclassesAction"/>
    <path value="[AssertedClassHierarchy]/SlotAA-E"/>
    <editorKitId value="OWLEditorKit"/>
  </extension>
</plugin>
