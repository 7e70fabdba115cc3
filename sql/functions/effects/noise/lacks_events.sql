-- Whether an effect is a digest of which maintenance has removed some events.
create or replace function signalbox.lacks_events(p_effect_id bigint) returns boolean
language sql stable as $$
    select coalesce((select size > 1 + (select count(*) from signalbox.digest_members where digest_id = p_effect_id)
                     from signalbox.digests where effect_id = p_effect_id), false)
$$;
