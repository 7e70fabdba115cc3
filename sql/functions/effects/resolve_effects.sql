-- An operator's decision on ambiguous effects: p_as is delivered, resend or discard. Returns the effects that it
-- passed over, each with the reason, such as who decided first.
create or replace function signalbox.resolve_effects(p_effect_keys text[], p_as text, p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_now  timestamptz := signalbox.now();
    v_keys text[];
    v_by   text;
begin
    if p_as is null or p_as not in ('delivered', 'resend', 'discard') then
        raise 'an effect is resolved as delivered, resend or discard, not as "%"', p_as using errcode = 'SB400';
    end if;
    perform signalbox.check_note(p_note);

    v_keys := array(select effect_key from signalbox.effect_ledger
                    where effect_key = any (p_effect_keys) and status || '' = 'ambiguous' order by id for no key update);
    if cardinality(v_keys) > 0 then
        v_by := signalbox.audit_effects(p_by, 'resolve', v_keys, p_note, jsonb_build_object('as', p_as));
        update signalbox.effect_ledger
        set status = case p_as when 'resend' then 'pending' when 'discard' then 'discarded' else p_as end,
            reason = p_note, settled_by = v_by, token = token + 1, attempt_base = attempts, unclear_since = null,
            due_at = case p_as when 'resend' then v_now else due_at end,
            sending_at = case when p_as <> 'resend' then sending_at end,
            settled_at = case when p_as <> 'resend' then v_now end
        where effect_key = any (v_keys);
        perform signalbox.wake_workers();
    end if;
    return query select * from signalbox.describe_effects(array(select unnest(p_effect_keys) except select unnest(v_keys)));
end
$$;
