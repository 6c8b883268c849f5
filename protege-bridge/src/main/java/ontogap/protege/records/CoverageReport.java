package ontogap.protege.records;

import java.util.List;

public final class CoverageReport {
  public List<Coverage> ontologies = List.of();
}
