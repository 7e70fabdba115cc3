-- Locks those of these effects that have one of the statuses and are not being sent, and returns their keys.
-- A member stands for its digest. With p_to_send, only on channels that exist, and these then stay.
create or replace function signalbox.lock_effects(p_keys text[], p_statuses text[], p_to_send boolean default false) returns text[]
language plpgsql volatile as $$
begin
    perform signalbox.keep_definitions() where p_to_send;
    return array(select effect_key from signalbox.effect_ledger f
                 where effect_key = any (array(select sent_key from signalbox.sent_as(p_keys))) and digest_id is null
                   and status || '' = any (p_statuses) and owner is null
                   and not (p_to_send and (select removed from signalbox.channels where id = f.channel_id))
                 order by id for no key update);
end
$$;
