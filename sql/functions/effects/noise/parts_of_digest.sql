-- The effects of a digest's events: its own, and its members.
create or replace function signalbox.parts_of_digest(p_digest_id bigint) returns table (id bigint, event_id uuid)
language sql stable as $$
    select part.id, (select event_id from signalbox.effect_ledger where id = part.id)
    from (select p_digest_id union all select effect_id from signalbox.digest_members where digest_id = p_digest_id) part(id)
$$;
