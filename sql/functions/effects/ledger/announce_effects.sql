-- Emits signalbox.effect.ambiguous or signalbox.effect.failed for effects that have just become so. What followed
-- from one of the engine's own events raises none, so these cannot loop. One whose receipt has come already is settled instead.
create or replace function signalbox.announce_effects(p_effect_ids bigint[]) returns void
language plpgsql volatile as $$
begin
    perform signalbox.settle_by_receipts() where exists (select from signalbox.early_receipts where effect_id = any (p_effect_ids));
    perform signalbox.emit_engine_event('signalbox.effect.' || f.status, jsonb_build_object(
                'channel', c.name, 'effect_key', f.effect_key, 'event_id', f.event_id, 'reason', f.reason))
    from unnest(p_effect_ids) wanted
    cross join lateral (select * from signalbox.ledger_rows where id = wanted offset 0) f
    join signalbox.channels c on c.id = f.channel_id
    where not f.engine_born and f.status <> 'delivered';
end
$$;
