-- Queues failed effects again, with their whole schedule. Returns those that it passed over, each with the reason.
create or replace function signalbox.retry_failed_effects(p_effect_keys text[], p_note text default null, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_now  timestamptz := signalbox.now();
    v_keys text[];
    v_by   text;
begin
    perform signalbox.keep_definitions();
    v_keys := array(select effect_key from signalbox.effect_ledger f
                    where effect_key = any (p_effect_keys) and status || '' = 'failed'
                      and not (select removed from signalbox.channels where id = f.channel_id)
                    order by id for no key update);
    if cardinality(v_keys) > 0 then
        v_by := signalbox.audit_effects(p_by, 'retry_effects', v_keys, p_note);
        update signalbox.effect_ledger
        set status = 'pending', due_at = v_now, token = token + 1, attempt_base = attempts, sending_at = null,
            settled_at = null, settled_by = v_by, reason = nullif(p_note, '')
        where effect_key = any (v_keys);
        perform signalbox.wake_workers();
    end if;
    return query select * from signalbox.describe_effects(array(select unnest(p_effect_keys) except select unnest(v_keys)));
end
$$;
