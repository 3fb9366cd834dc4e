"""Calls a server's tools with the official Python client, and prints what it found.

Usage: mcp_client.py <URL of a room's server> <path of the launcher>
The room has one message. The launcher serves the room's project on stdio.
"""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client, StdioServerParameters


async def call(client: Client, tool: str, **arguments: object) -> Any:
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content[0].text
    return json.loads(result.content[0].text)


async def use_room(url: str) -> None:
    async with Client(url) as client:
        tools = (await client.list_tools()).tools
        assert all(tool.title and tool.annotations.idempotent_hint is not None for tool in tools)
        page = await call(client, "room.get_transcript", since_seq="0", limit="")
        posted = await call(client, "room.post_owner_command", kind="constraint", body="é😀")
        queue = await client.read_resource("room://owner-queue")
        assert json.loads(queue.contents[0].text)[0]["id"] == posted["id"]
        assert (await client.call_tool("room.wait", {})).is_error
        print(f"{len(tools)} room tools, first message: {page['messages'][0]['body']}")


async def use_project(launcher: str) -> None:
    server = StdioServerParameters(command=launcher, args=["mcp", "--stdio"], env=dict(os.environ))
    async with Client(server) as client:
        rooms = await call(client, "roomyx.rooms.list")
        state = await call(client, "roomyx.room.state", room_id=rooms[0]["id"])
        print(f"{state['pending_commands']} pending command on stdio")


asyncio.run(use_room(sys.argv[1]))
asyncio.run(use_project(sys.argv[2]))
