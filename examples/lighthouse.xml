<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <!-- Written for the demo. The lighthouse, its editors and its sources are invented. -->
  <siteinfo><sitename>Demo</sitename><dbname>demowiki</dbname></siteinfo>
  <page>
    <title>Skerrow Point Lighthouse</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <timestamp>2026-03-02T09:00:00Z</timestamp>
      <contributor><username>Maren</username></contributor>
      <comment>Start the article</comment>
      <text xml:space="preserve">'''Skerrow Point Lighthouse''' is an invented [[lighthouse]] on the coast of Marland.

== History ==
The steamer ''Halcyon'' sank off Skerrow Point on 14 November 1871, with the loss of 62 lives.&lt;ref&gt;{{cite book |title=Wrecks of Marland |year=1902}}&lt;/ref&gt; The Marland parliament approved a lighthouse the following year.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt;

The engineer Ida Varnhem completed the granite tower in 1877.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt; A storm destroyed the lantern room in January 1913.&lt;ref&gt;{{cite news |title=Great gale |date=20 January 1913}}&lt;/ref&gt;

== Automation ==
The last keeper left Skerrow Point in 1987, when the light was automated.&lt;ref&gt;{{cite news |title=Lights out for the keepers |date=2 May 1987}}&lt;/ref&gt; The tower is popular with walkers, who recieve a stamp at the gate.

== References ==
{{reflist}}

[[Category:Lighthouses]]</text>
    </revision>
    <revision>
      <id>2</id>
      <timestamp>2026-03-04T14:20:00Z</timestamp>
      <contributor><username>Maren</username></contributor>
      <comment>Add the museum</comment>
      <text xml:space="preserve">'''Skerrow Point Lighthouse''' is an invented [[lighthouse]] on the coast of Marland.

== History ==
The steamer ''Halcyon'' sank off Skerrow Point on 14 November 1871, with the loss of 62 lives.&lt;ref&gt;{{cite book |title=Wrecks of Marland |year=1902}}&lt;/ref&gt; The Marland parliament approved a lighthouse the following year.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt;

The engineer Ida Varnhem completed the granite tower in 1877.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt; A storm destroyed the lantern room in January 1913.&lt;ref&gt;{{cite news |title=Great gale |date=20 January 1913}}&lt;/ref&gt;

== Automation ==
The last keeper left Skerrow Point in 1987, when the light was automated.&lt;ref&gt;{{cite news |title=Lights out for the keepers |date=2 May 1987}}&lt;/ref&gt; The tower is popular with walkers, who recieve a stamp at the gate. The Marland Trust opened the keepers' cottages as a museum on 6 June 2024.&lt;ref&gt;{{cite news |title=Lighthouse museum opens |date=7 June 2024 |url=https://example.org/museum}}&lt;/ref&gt;

== References ==
{{reflist}}

[[Category:Lighthouses]]</text>
    </revision>
    <revision>
      <id>3</id>
      <timestamp>2026-03-06T11:05:00Z</timestamp>
      <contributor><username>Tobias</username></contributor>
      <comment>Correct the year, as in the source</comment>
      <text xml:space="preserve">'''Skerrow Point Lighthouse''' is an invented [[lighthouse]] on the coast of Marland.

== History ==
The steamer ''Halcyon'' sank off Skerrow Point on 14 November 1871, with the loss of 62 lives.&lt;ref&gt;{{cite book |title=Wrecks of Marland |year=1902}}&lt;/ref&gt; The Marland parliament approved a lighthouse the following year.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt;

The engineer Ida Varnhem completed the granite tower in 1879.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt; A storm destroyed the lantern room in January 1913.&lt;ref&gt;{{cite news |title=Great gale |date=20 January 1913}}&lt;/ref&gt;

== Automation ==
The last keeper left Skerrow Point in 1987, when the light was automated.&lt;ref&gt;{{cite news |title=Lights out for the keepers |date=2 May 1987}}&lt;/ref&gt; The tower is popular with walkers, who recieve a stamp at the gate. The Marland Trust opened the keepers' cottages as a museum on 6 June 2024.&lt;ref&gt;{{cite news |title=Lighthouse museum opens |date=7 June 2024 |url=https://example.org/museum}}&lt;/ref&gt;

== References ==
{{reflist}}

[[Category:Lighthouses]]</text>
    </revision>
    <revision>
      <id>4</id>
      <timestamp>2026-03-08T08:45:00Z</timestamp>
      <contributor><username>Tobias</username></contributor>
      <comment>Typo</comment>
      <text xml:space="preserve">'''Skerrow Point Lighthouse''' is an invented [[lighthouse]] on the coast of Marland.

== History ==
The steamer ''Halcyon'' sank off Skerrow Point on 14 November 1871, with the loss of 62 lives.&lt;ref&gt;{{cite book |title=Wrecks of Marland |year=1902}}&lt;/ref&gt; The Marland parliament approved a lighthouse the following year.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt;

The engineer Ida Varnhem completed the granite tower in 1879.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt; A storm destroyed the lantern room in January 1913.&lt;ref&gt;{{cite news |title=Great gale |date=20 January 1913}}&lt;/ref&gt;

== Automation ==
The last keeper left Skerrow Point in 1987, when the light was automated.&lt;ref&gt;{{cite news |title=Lights out for the keepers |date=2 May 1987}}&lt;/ref&gt; The tower is popular with walkers, who receive a stamp at the gate. The Marland Trust opened the keepers' cottages as a museum on 6 June 2024.&lt;ref&gt;{{cite news |title=Lighthouse museum opens |date=7 June 2024 |url=https://example.org/museum}}&lt;/ref&gt;

== References ==
{{reflist}}

[[Category:Lighthouses]]</text>
    </revision>
    <revision>
      <id>5</id>
      <timestamp>2026-03-10T22:10:00Z</timestamp>
      <contributor><ip>192.0.2.7</ip></contributor>
      <text xml:space="preserve">'''Skerrow Point Lighthouse''' is an invented [[lighthouse]] on the coast of Marland.

== History ==
The steamer ''Halcyon'' sank off Skerrow Point on 14 November 1871, with the loss of 62 lives.&lt;ref&gt;{{cite book |title=Wrecks of Marland |year=1902}}&lt;/ref&gt; The Marland parliament approved a lighthouse the following year.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt;

The engineer Ida Varnhem completed the granite tower in 1879.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt; A storm destroyed the lantern room in January 1913.&lt;ref&gt;{{cite news |title=Great gale |date=20 January 1913}}&lt;/ref&gt; In 1969 a giant squid stole the lighthouse.

== Automation ==
The last keeper left Skerrow Point in 1987, when the light was automated.&lt;ref&gt;{{cite news |title=Lights out for the keepers |date=2 May 1987}}&lt;/ref&gt; The tower is popular with walkers, who receive a stamp at the gate. The Marland Trust opened the keepers' cottages as a museum on 6 June 2024.&lt;ref&gt;{{cite news |title=Lighthouse museum opens |date=7 June 2024 |url=https://example.org/museum}}&lt;/ref&gt;

== References ==
{{reflist}}

[[Category:Lighthouses]]</text>
    </revision>
    <revision>
      <id>6</id>
      <timestamp>2026-03-10T22:14:00Z</timestamp>
      <contributor><username>Maren</username></contributor>
      <comment>Revert vandalism</comment>
      <text xml:space="preserve">'''Skerrow Point Lighthouse''' is an invented [[lighthouse]] on the coast of Marland.

== History ==
The steamer ''Halcyon'' sank off Skerrow Point on 14 November 1871, with the loss of 62 lives.&lt;ref&gt;{{cite book |title=Wrecks of Marland |year=1902}}&lt;/ref&gt; The Marland parliament approved a lighthouse the following year.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt;

The engineer Ida Varnhem completed the granite tower in 1879.&lt;ref&gt;{{cite book |title=The Lights of Marland |year=1955}}&lt;/ref&gt; A storm destroyed the lantern room in January 1913.&lt;ref&gt;{{cite news |title=Great gale |date=20 January 1913}}&lt;/ref&gt;

== Automation ==
The last keeper left Skerrow Point in 1987, when the light was automated.&lt;ref&gt;{{cite news |title=Lights out for the keepers |date=2 May 1987}}&lt;/ref&gt; The tower is popular with walkers, who receive a stamp at the gate. The Marland Trust opened the keepers' cottages as a museum on 6 June 2024.&lt;ref&gt;{{cite news |title=Lighthouse museum opens |date=7 June 2024 |url=https://example.org/museum}}&lt;/ref&gt;

== References ==
{{reflist}}

[[Category:Lighthouses]]</text>
    </revision>
  </page>
</mediawiki>
