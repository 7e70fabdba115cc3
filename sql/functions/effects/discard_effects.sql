-- Operator: gives up on pending, failed and ambiguous effects. One that is being sent is left to its outcome.
-- Returns those that it passed over, each with the reason.
create or replace function signalbox.discard_effects(p_effect_keys text[], p_note text, p_by text default null)
returns table (effect_key text, reason text)
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
#variable_conflict use_column
declare
    v_keys text[];
    v_by   text;
begin
    perform signalbox.check_note(p_note);
    v_keys := array(select effect_key from signalbox.effect_ledger
                    where effect_key = any (p_effect_keys) and status || '' in ('pending', 'failed', 'ambiguous') and owner is null
                    order by id for no key update);
    if cardinality(v_keys) > 0 then
        v_by := signalbox.audit_effects(p_by, 'discard_effects', v_keys, p_note);
        update signalbox.effect_ledger
        set status = 'discarded', reason = p_note, settled_by = v_by, settled_at = signalbox.now(), token = token + 1
        where effect_key = any (v_keys);
    end if;
    return query select * from signalbox.describe_effects(array(select unnest(p_effect_keys) except select unnest(v_keys)));
end
$$;
