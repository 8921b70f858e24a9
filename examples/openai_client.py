"""Memory for a program that uses OpenAI's client: change its base URL and key, and name the user.

    RASTRO_KEY=... python examples/openai_client.py "I'm allergic to wool." "Which jumper?"

It needs a RUNTIME key, a server with RASTRO_MODEL set, and `pip install openai`.
"""

import os
import sys

from openai import OpenAI
from openai.types.chat import ChatCompletionMessageParam

url = os.environ.get("RASTRO_URL", "http://127.0.0.1:8000")
client = OpenAI(base_url=f"{url}/v1", api_key=os.environ["RASTRO_KEY"])

history: list[ChatCompletionMessageParam] = []
for message in sys.argv[1:]:
    history.append({"role": "user", "content": message})
    completion = client.chat.completions.create(model="rastro", user="ana", messages=history)
    history.append({"role": "assistant", "content": completion.choices[0].message.content})
    print(completion.choices[0].message.content)
