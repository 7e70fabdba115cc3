-- Deletes effects with all that hangs on them. The caller has locked them.
create or replace function signalbox.remove_effects(p_ids bigint[]) returns void
language plpgsql volatile as $$
declare
    v_changes signalbox.effect_change[];
begin
    with open as (
        delete from signalbox.open_effects where effect_id = any (p_ids) returning effect_id, status, channel_id, order_key, line
    ), closed as (
        delete from signalbox.effect_outcomes where effect_id = any (p_ids) returning effect_id, status, channel_id, null as order_key, null::uuid
    )
    select array_agg(row(effect_id, null, null, null, null, null, null, status, channel_id, order_key, false, line)::signalbox.effect_change)
    into v_changes from (select * from open union all select * from closed) removed;
    perform signalbox.follow_effects(v_changes);
    delete from signalbox.effect_ledger where id = any (p_ids);
    delete from signalbox.effect_attempts where effect_id = any (p_ids);
    delete from signalbox.effect_decisions where effect_id = any (p_ids);
    delete from signalbox.former_contents where effect_id = any (p_ids);
    delete from signalbox.digests where effect_id = any (p_ids);
    delete from signalbox.digest_members where effect_id = any (p_ids);
    delete from signalbox.muted_alerts where effect_id = any (p_ids);
    delete from signalbox.calls where effect_id = any (p_ids);
end
$$;
