<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for path in paths %}{% for language, name in LANGUAGES %}
  <url>
    <loc>{{ site }}/{{ language }}{{ path }}</loc>
    {% for code, name in LANGUAGES %}<xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ site }}/{{ code }}{{ path }}"/>{% endfor %}
  </url>
{% endfor %}{% endfor %}
</urlset>
