-- Gives a reason to the events of a delivered digest for which its message had no room.
create or replace function signalbox.note_cut_digest(p_digest_id bigint, p_shown integer) returns void
language sql volatile as $$
    update signalbox.effect_outcomes
    set reason = format('it was left out of its digest''s message, which had room for %s of the %s events', p_shown,
                        (select size from signalbox.digests where effect_id = p_digest_id))
    where effect_id = any (array(select id from signalbox.parts_of_digest(p_digest_id) order by id offset p_shown))
$$;
