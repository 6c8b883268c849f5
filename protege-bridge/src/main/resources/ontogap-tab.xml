<?xml version="1.0" encoding="UTF-8"?>
<layout>
  <VSNode splits="0.22 0.78">
    <HSNode splits="0.7 0.3">
      <CNode>
        <Component label="Class hierarchy">
          <Property id="pluginId" value="org.protege.editor.owl.OWLAssertedClassHierarchy"/>
        </Component>
      </CNode>
      <CNode>
        <Component label="Annotations">
          <Property id="pluginId" value="org.protege.editor.owl.OWLClassAnnotations"/>
        </Component>
      </CNode>
    </HSNode>
    <CNode>
      <Component label="Missing classes">
        <Property id="pluginId" value="ontogap.View"/>
      </Component>
    </CNode>
  </VSNode>
</layout>
