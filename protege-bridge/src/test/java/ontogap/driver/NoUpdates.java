package ontogap.driver;

import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.protege.editor.core.update.PluginManager;

/** Turns Protégé's update check off. An editor kit's hook would come too late for that. */
public final class NoUpdates implements BundleActivator {
  @Override
  public void start(BundleContext context) {
    PluginManager.getInstance().setAutoUpdateEnabled(false);
  }

  @Override
  public void stop(BundleContext context) {}
}
