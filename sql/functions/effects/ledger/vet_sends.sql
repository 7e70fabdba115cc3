-- The last look at calls and digests that the caller has locked to send, as things may have changed since they were
-- queued. Returns whether it has changed any.
create or replace function signalbox.vet_sends(p_ids bigint[]) returns boolean
language plpgsql volatile as $$
declare
    v_cancelled bigint[];
    v_unchecked bigint[];
begin
    select array_agg(effect_id) filter (where is_call and not signalbox.is_persons_word(cause) and (
               select state = 'cancelled' from signalbox.execution_outcomes
               where execution_id = (select execution_id from signalbox.calls where effect_id = o.effect_id))),
           array_agg(effect_id) filter (where is_digest and (select checked_version_id from signalbox.digests where effect_id = o.effect_id)
                                                            is distinct from (select version_id from signalbox.channels where id = o.channel_id))
    into v_cancelled, v_unchecked from signalbox.open_effects o where effect_id = any (p_ids);
    perform signalbox.drop_cancelled_calls(v_cancelled) where v_cancelled is not null;
    perform signalbox.split_digest(id) from unnest(v_unchecked) id;
    return num_nonnulls(v_cancelled, v_unchecked) > 0;
end
$$;
