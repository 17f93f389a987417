# What a page may send with no approval. In the first two lists, an entry is a POST to a site, a path on any site, or both.
# In a path, * stands for one part and ** for any number.

# Analytics, error reports and bot checks.
telemetry:
  - "*.google-analytics.com"
  - analytics.google.com
  - "*.doubleclick.net"
  - "*.googlesyndication.com"
  - play.google.com/log
  - www.google.com/{ccm,pagead,recaptcha}/**
  - "*.clarity.ms"
  - bat.bing.com
  - "*.events.data.microsoft.com"
  - "*.applicationinsights.azure.com/v2/track"
  - api.segment.io/v1/*
  - "{api,api-js,api-eu}.mixpanel.com"
  - "{api,api2,api.eu}.amplitude.com"
  - "*.i.posthog.com"
  - plausible.io/api/event
  - "*.hotjar.io"
  - "{rs,edge}.fullstory.com"
  - "*.sentry.io/api/*/envelope/"
  - "{notify,sessions}.bugsnag.com"
  - "*.nr-data.net"
  - "*.browser-intake-datadoghq.com"
  - "*.browser-intake-datadoghq.eu"
  - events.launchdarkly.com
  - collector.github.com
  - api.github.com/_private/browser/*
  - "{m,r}.stripe.com"
  - challenges.cloudflare.com
  - /cdn-cgi/{rum,challenge-platform/**}
  - /_vercel/{insights,speed-insights}/*
  - /{matomo,piwik}.php
  - /{collect,g/collect,gen_204}
  - /{analytics,telemetry,api/analytics,api/telemetry}
  - /v1/{traces,metrics,logs}

# Searches, which take their question as a body.
searches:
  - "*.algolia.net/1/indexes/*/{query,queries}"
  - "*.algolianet.com/1/indexes/*/{query,queries}"
  - /{_search,_msearch,**/_search,**/_msearch}
  - /{multi-search,multi_search}
  - /indexes/*/search

# WebSocket messages that only keep a connection going, by the name of their operation.
heartbeats: [ping, pong, heartbeat, keepalive, keep-alive, upgrade, connection_init]

# What apps send beside the user's work, as lines of requests.allow. `pages` is a regular expression for the page's path.
# `harmless` only reads, or stores the layout. `working` keeps the app's own drafts and processes, and is denied on a read-only site.
apps:
  JupyterLab:
    pages: /(lab|doc|notebooks|consoles)(/|$)
    harmless:
      - PUT *://*/**lab/api/workspaces/*
      - WEBSOCKET *://*/**api/kernels/*/channels msg_type=kernel_info_request
      - WEBSOCKET *://*/**api/kernels/*/channels msg_type=comm_info_request
      - WEBSOCKET *://*/**api/kernels/*/channels msg_type=history_request
      - WEBSOCKET *://*/**api/kernels/*/channels msg_type=is_complete_request
      - WEBSOCKET *://*/**api/kernels/*/channels command=debugInfo msg_type=debug_request type=request
      - WEBSOCKET *://*/**api/kernels/*/channels command=modules msg_type=debug_request type=request
    working:
      - POST *://*/**api/sessions type=notebook
      - POST *://*/**api/sessions type=console
      - PATCH *://*/**api/sessions/*-*-*-*-*
      - POST *://*/**api/contents/**/checkpoints
      - WEBSOCKET *://*/**api/kernels/*/channels msg_type=complete_request
      - WEBSOCKET *://*/**api/kernels/*/channels msg_type=inspect_request
  TiddlyWiki:
    pages: ""
    harmless:
      - PUT *://*/**recipes/*/tiddlers/%24%3A%2FStoryList
    working:
      - PUT *://*/**recipes/*/tiddlers/Draft%20*of%20'*
      - DELETE *://*/**bags/*/tiddlers/Draft%20*of%20'*
