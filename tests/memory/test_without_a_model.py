"""Memory through the grounded coach."""


async def test_telling_asking_correcting_and_forgetting(athlete):
    assert "not told me" in (await athlete.ask("When do I train?", chat="a")).text
    assert (await athlete.ask("I train at 6 am", chat="a")).text.startswith(
        'Noted: "I train at 6 am"'
    )
    assert "I will remember" in (await athlete.ask("Remember that my dog is called Biscuit")).text
    assert "6 am" in (await athlete.ask("what time do i usually train", chat="b")).text
    assert "Biscuit" in (await athlete.ask("What is my dog called?", chat="b")).text

    await athlete.ask("Actually I train at 7 pm now", chat="b")
    listed = (await athlete.ask("What do you remember about me?", chat="c")).text
    assert ("7 pm" in listed, "Biscuit" in listed, "6 am" in listed) == (True, True, False)

    assert "7 pm" in (await athlete.ask_and_confirm("Forget when I train", chat="c")).text
    assert "not told me" in (await athlete.ask("When do I train?", chat="c")).text
    await athlete.ask_and_confirm("Forget everything you know about me", chat="c")
    assert "kept nothing" in (await athlete.ask("What do you know about me?", chat="d")).text
    assert "nothing on that" in (await athlete.ask("What did I say about my dog?", chat="d")).text


async def test_what_was_said_is_found_though_it_is_no_fact(athlete):
    await athlete.ask("The carpet in Glasgow was really slippery", chat="a")
    assert "slippery" in (await athlete.ask("What did I say about Glasgow?", chat="b")).text


async def test_injuries_are_told_from_the_profile_until_they_heal(athlete):
    await athlete.ask_and_confirm("My shoulder hurts")
    assert "lists your shoulder" in (await athlete.ask("What are my injuries?")).text
    assert "Good to hear" in (await athlete.ask_and_confirm("My shoulder is fine now")).text
    assert "no injuries" in (await athlete.ask("What injuries do I have?")).text


async def test_general_questions_still_go_to_the_knowledge_base(athlete):
    await athlete.ask("I always eat porridge and I hate wall balls")
    for question in ("What do I eat before a race?", "What do you know about wall balls?"):
        reply = await athlete.ask(question, chat=question)
        assert reply.sources
        assert "told me" not in reply.text
