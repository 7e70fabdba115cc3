-- Locks those of these effects that have one of the statuses and are not being sent, and returns their keys.
-- A member stands for its digest. With p_to_send, only whole digests, nothing erased, and only on channels that exist, which then stay.
create or replace function signalbox.lock_effects(p_keys text[], p_statuses text[], p_to_send boolean default false) returns text[]
language plpgsql volatile as $$
declare
    v_wanted bigint[];
    v_locked bigint[];
begin
    perform signalbox.keep_definitions() where p_to_send;
    v_wanted := array(select id from signalbox.effect_ledger f
                      where effect_key = any (array(select sent_key from signalbox.sent_as(p_keys)))
                        and (select true from signalbox.digest_members where effect_id = f.id) is null
                        and not (p_to_send and (f.is_erased or signalbox.lacks_events(f.id)
                                                or (select removed from signalbox.channels where id = f.channel_id))));
    v_locked := array(select effect_id from signalbox.open_effects
                      where effect_id = any (v_wanted) and array[status::text] <@ p_statuses and owner is null order by 1 for no key update);
    -- A statement of its own, which sees what was settled while the first waited.
    v_locked := v_locked || array(select effect_id from signalbox.effect_outcomes
                                  where effect_id = any (v_wanted) and array[status::text] <@ p_statuses order by 1 for no key update);
    return array(select effect_key from signalbox.effect_ledger where id = any (v_locked) order by id);
end
$$;
