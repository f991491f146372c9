# Model providers and the services around them.
# Short prefixes must end at a character outside base64url, so they cannot occur by chance
# inside encoded data.

- id: secret.anthropic-key
  title: Anthropic API key or token
  reference: https://docs.anthropic.com/
  dated: 2027-01
  regex: "{{start}}(sk-ant-[A-Za-z0-9_-]{20,})"
  match:
    - "sk-ant-api03-<93 base64url>AA"
    - "sk-ant-oat01-<95 base64url>"
    - "sk-ant-<24 alnum>"
  ignore:
    - "sk-ant-api03-..."
    - "task-ant-build-migration-to-gradle-v2"

- id: secret.openai-project-key
  title: OpenAI project key
  reference: https://platform.openai.com/docs/api-reference/authentication
  dated: 2027-01
  regex: "{{start}}(sk-proj-[A-Za-z0-9_-]{20,})"
  match:
    - "sk-proj-<74 base64url>T3BlbkFJ<74 base64url>"
  ignore:
    - "sk-proj-..."
    - "git switch task-proj-billing-export-cleanup-v2"

- id: secret.openai-service-account-key
  title: OpenAI service account key
  reference: https://platform.openai.com/docs/api-reference/authentication
  dated: 2027-01
  regex: "{{start}}(sk-svcacct-[A-Za-z0-9_-]{20,})"
  match:
    - "sk-svcacct-<156 base64url>"
  ignore:
    - "sk-svcacct-<6 base64url>"

- id: secret.openai-admin-key
  title: OpenAI admin key
  reference: https://platform.openai.com/docs/api-reference/authentication
  dated: 2027-01
  regex: "{{start}}(sk-admin-[A-Za-z0-9_-]{20,})"
  unless: '\A[a-z_-]+\z'
  match:
    - "sk-admin-<124 base64url>"
  ignore:
    - "sk-admin-<6 base64url>"
    - "sk-admin-sidebar-navigation-item"

# DeepSeek, Moonshot, Stability and others copy the original OpenAI shape.
- id: secret.openai-key
  title: OpenAI-style API key
  reference: https://platform.openai.com/docs/api-reference/authentication
  dated: 2027-01
  regex: "{{start}}(sk-(?:None-)?[A-Za-z0-9]{32,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "sk-<20 alnum>T3BlbkFJ<20 alnum>"
    - "sk-<32 hex>"
  ignore:
    - "sk-ecdsa-sha2-nistp256@openssh.com"
    - "disk-<32 hex>"

- id: secret.openrouter-key
  title: OpenRouter API key
  reference: https://openrouter.ai/docs
  dated: 2027-01
  regex: "{{start}}(sk-or-v1-[A-Za-z0-9]{20,})"
  match:
    - "sk-or-v1-<64 hex>"
  ignore:
    - "sk-or-v1-<6 hex>"

- id: secret.huggingface-token
  title: Hugging Face token
  reference: https://huggingface.co/docs/hub/security-tokens
  dated: 2027-01
  regex: "{{start}}(hf_(?:oauth_)?[A-Za-z0-9]{24,})(?:[^A-Za-z0-9_-]|$)"
  unless: '\Ahf_[a-z]{2,12}(?:[A-Z][a-z]{2,}|[0-9]{1,2}){2,}\z'
  match:
    - "hf_<34 alpha>"
  ignore:
    - "hf_hub_download"
    - "hf_tokenizerConfigurationFromPretrained"

- id: secret.huggingface-org-token
  title: Hugging Face organization token
  reference: https://huggingface.co/docs/hub/security-tokens
  dated: 2027-01
  regex: "{{start}}(api_org_[A-Za-z0-9]{34})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "api_org_<34 alpha>"
  ignore:
    - "api_org_<6 alpha>"

- id: secret.groq-key
  title: Groq API key
  reference: https://console.groq.com/docs
  dated: 2027-01
  regex: "{{start}}(gsk_[A-Za-z0-9]{40,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "gsk_<52 alnum>"
  ignore:
    - "gsk_<6 alnum>"
    - "gsk_render_node_get_bounds"

- id: secret.xai-key
  title: xAI API key
  reference: https://docs.x.ai/
  dated: 2027-01
  regex: "{{start}}(xai-[A-Za-z0-9]{60,})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "xai-<80 alnum>"
  ignore:
    - "xai-<6 alnum>"

- id: secret.perplexity-key
  title: Perplexity API key
  reference: https://docs.perplexity.ai/
  dated: 2027-01
  regex: "{{start}}(pplx-[A-Za-z0-9]{40,})"
  match:
    - "pplx-<48 alnum>"
  ignore:
    - "pplx-<6 alnum>"
    - "pplx-70b-online"

- id: secret.replicate-token
  title: Replicate API token
  reference: https://replicate.com/docs
  dated: 2027-01
  regex: "{{start}}(r8_[A-Za-z0-9]{37})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "r8_<37 alnum>"
  ignore:
    - "r8_<6 alnum>"

- id: secret.cerebras-key
  title: Cerebras API key
  reference: https://inference-docs.cerebras.ai/
  dated: 2027-01
  regex: "{{start}}(csk-[a-z0-9]{48})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "csk-<48 lower>"
  ignore:
    - "csk-<6 lower>"

- id: secret.fireworks-key
  title: Fireworks AI API key
  reference: https://docs.fireworks.ai/
  dated: 2027-01
  regex: "(?i:fireworks[_.-]?(?:ai[_.-]?)?api[_.-]?key){{assign}}(fw_[A-Za-z0-9]{20,}|[A-Za-z0-9]{48})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "FIREWORKS_API_KEY=fw_<24 alnum>"
  ignore:
    - "FIREWORKS_API_KEY=${FIREWORKS_API_KEY}"

- id: secret.nvidia-key
  title: NVIDIA API key
  reference: https://docs.nvidia.com/ngc/
  dated: 2027-01
  regex: "{{start}}(nvapi-[A-Za-z0-9_-]{50,})"
  match:
    - "nvapi-<64 base64url>"
  ignore:
    - "nvapi-<6 base64url>"

- id: secret.together-key
  title: Together AI API key
  reference: https://docs.together.ai/
  dated: 2027-01
  regex: "{{start}}(tgp_v1_[A-Za-z0-9_-]{40,})"
  match:
    - "tgp_v1_<43 base64url>"
  ignore:
    - "tgp_v1_<6 base64url>"

- id: secret.mistral-key
  title: Mistral API key
  reference: https://docs.mistral.ai/
  dated: 2027-01
  regex: "(?i:(?:mistral|codestral)[_.-]?(?:ai[_.-]?)?api[_.-]?key){{assign}}([A-Za-z0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "MISTRAL_API_KEY=<32 alnum>"
  ignore:
    - "MISTRAL_API_KEY=${MISTRAL_API_KEY}"

- id: secret.cohere-key
  title: Cohere API key
  reference: https://docs.cohere.com/
  dated: 2027-01
  regex: '(?i:cohere[_.-]?(?:api[_.-]?)?key|\bco_api_key){{assign}}([A-Za-z0-9]{40})(?:[^A-Za-z0-9_-]|$)'
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "COHERE_API_KEY=<40 alnum>"
  ignore:
    - "COHERE_API_KEY=${COHERE_API_KEY}"

- id: secret.azure-openai-key
  title: Azure OpenAI key
  reference: https://learn.microsoft.com/azure/ai-services/authentication
  dated: 2027-01
  regex: "(?i:azure[_.-]?openai[_.-]?(?:api[_.-]?)?key|ocp-apim-subscription-key){{assign}}([a-f0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "AZURE_OPENAI_API_KEY=<32 hex>"
  ignore:
    - "AZURE_OPENAI_API_KEY=${AZURE_OPENAI_API_KEY}"

- id: secret.voyage-key
  title: Voyage AI API key
  reference: https://docs.voyageai.com/
  dated: 2027-01
  regex: "(?i:voyage[_.-]?(?:ai[_.-]?)?api[_.-]?key){{assign}}(pa-[A-Za-z0-9_-]{43})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "VOYAGE_API_KEY=pa-<43 base64url>"
  ignore:
    - "VOYAGE_API_KEY=${VOYAGE_API_KEY}"

- id: secret.elevenlabs-key
  title: ElevenLabs API key
  reference: https://elevenlabs.io/docs
  dated: 2027-01
  regex: "(?i:eleven[_.-]?(?:labs[_.-]?)?api[_.-]?key|xi-api-key){{assign}}(sk_[a-f0-9]{48}|[a-f0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "ELEVENLABS_API_KEY=sk_<48 hex>"
  ignore:
    - "ELEVENLABS_API_KEY=${ELEVENLABS_API_KEY}"

- id: secret.deepgram-key
  title: Deepgram API key
  reference: https://developers.deepgram.com/
  dated: 2027-01
  regex: "(?i:deepgram[_.-]?(?:api[_.-]?)?key){{assign}}([a-f0-9]{40})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "DEEPGRAM_API_KEY=<40 hex>"
  ignore:
    - "DEEPGRAM_API_KEY=${DEEPGRAM_API_KEY}"

- id: secret.assemblyai-key
  title: AssemblyAI API key
  reference: https://www.assemblyai.com/docs
  dated: 2027-01
  regex: "(?i:assemblyai[_.-]?(?:api[_.-]?)?key){{assign}}([a-f0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "ASSEMBLYAI_API_KEY=<32 hex>"
  ignore:
    - "ASSEMBLYAI_API_KEY=${ASSEMBLYAI_API_KEY}"

- id: secret.jina-key
  title: Jina AI API key
  reference: https://jina.ai/
  dated: 2027-01
  regex: "{{start}}(jina_[a-f0-9]{32}[A-Za-z0-9_-]{20,})"
  match:
    - "jina_<32 hex><28 base64url>"
  ignore:
    - "jina_<6 hex><6 base64url>"
    - "jina_embeddings_v3"

- id: secret.anyscale-key
  title: Anyscale API key
  reference: https://docs.anyscale.com/
  dated: 2027-01
  regex: "{{start}}(esecret_[a-z0-9]{26,})"
  match:
    - "esecret_<26 lower>"
  ignore:
    - "esecret_<6 lower>"

- id: secret.langsmith-key
  title: LangSmith API key
  reference: https://docs.smith.langchain.com/
  dated: 2027-01
  regex: "{{start}}(lsv2_(?:pt|sk)_[a-f0-9]{32}_[a-f0-9]{10,})"
  match:
    - "lsv2_pt_<32 hex>_<10 hex>"
  ignore:
    - "lsv2_pt_<6 hex>_<6 hex>"

- id: secret.langfuse-secret-key
  title: Langfuse secret key
  reference: https://langfuse.com/docs
  dated: 2027-01
  regex: "{{start}}(sk-lf-[a-f0-9]{8}(?:-[a-f0-9]{4}){3}-[a-f0-9]{12})"
  match:
    - "sk-lf-<uuid>"
  ignore:
    - "sk-lf-<8 hex>"
    - "pk-lf-<uuid>"

- id: secret.pinecone-key
  title: Pinecone API key
  reference: https://docs.pinecone.io/
  dated: 2027-01
  regex: "{{start}}(pcsk_[A-Za-z0-9]{4,8}_[A-Za-z0-9]{40,})"
  match:
    - "pcsk_<6 alnum>_<63 alnum>"
  ignore:
    - "pcsk_<6 alnum>_<6 alnum>"

- id: secret.tavily-key
  title: Tavily API key
  reference: https://docs.tavily.com/
  dated: 2027-01
  regex: "{{start}}(tvly-(?:dev-|prod-)?[A-Za-z0-9]{32,})"
  match:
    - "tvly-<32 alnum>"
    - "tvly-dev-<32 alnum>"
  ignore:
    - "tvly-<6 alnum>"

- id: secret.firecrawl-key
  title: Firecrawl API key
  reference: https://docs.firecrawl.dev/
  dated: 2027-01
  regex: "(?i:firecrawl[_.-]?(?:api[_.-]?)?key){{assign}}(fc-[a-f0-9]{32})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "FIRECRAWL_API_KEY=fc-<32 hex>"
  ignore:
    - "FIRECRAWL_API_KEY=${FIRECRAWL_API_KEY}"

- id: secret.llamacloud-key
  title: LlamaCloud API key
  reference: https://docs.cloud.llamaindex.ai/
  dated: 2027-01
  regex: "{{start}}(llx-[A-Za-z0-9]{48})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "llx-<48 alnum>"
  ignore:
    - "llx-<6 alnum>"

- id: secret.wandb-key
  title: Weights & Biases API key
  reference: https://docs.wandb.ai/
  dated: 2027-01
  regex: "(?i:wandb[_.-]?(?:api[_.-]?)?key){{assign}}([a-f0-9]{40}|wandb_v1_[A-Za-z0-9_]{40,})(?:[^A-Za-z0-9_-]|$)"
  unless: '\A(?:(?:[A-Z]?[a-z]{3,}|[_/-])+|[A-Z_]+)\z'
  match:
    - "WANDB_API_KEY=<40 hex>"
  ignore:
    - "WANDB_API_KEY=${WANDB_API_KEY}"

- id: secret.e2b-key
  title: E2B API key
  reference: https://e2b.dev/docs
  dated: 2027-01
  regex: "{{start}}((?:sk_)?e2b_[a-f0-9]{40})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "e2b_<40 hex>"
  ignore:
    - "e2b_<6 hex>"

- id: secret.runpod-key
  title: RunPod API key
  reference: https://docs.runpod.io/
  dated: 2027-01
  regex: "{{start}}(rpa_[A-Z0-9]{40}[A-Za-z0-9]{4,8})(?:[^A-Za-z0-9_-]|$)"
  match:
    - "rpa_<40 upper><6 lower>"
  ignore:
    - "rpa_<6 upper><6 lower>"
