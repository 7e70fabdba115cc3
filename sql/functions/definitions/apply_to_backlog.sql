-- Brings a channel's pending effects in line with a change of its `expires`, and lets them all go once it has no `order_by`.
create or replace function signalbox.apply_to_backlog(p_channel_id integer, p_before jsonb, p_after jsonb) returns void
language plpgsql volatile as $$
begin
    if p_before -> 'expires' is distinct from p_after -> 'expires' then
        update signalbox.effect_ledger
        set expires_at = coalesce(expires_at - (p_before ->> 'expires')::interval, case when digest_size > 0 then due_at else created_at end)
                         + (p_after ->> 'expires')::interval
        where channel_id = p_channel_id and channel_id > 0 and status = 'pending' and digest_id is null;
    end if;
    if p_before ? 'order_by' and not p_after ? 'order_by' then
        update signalbox.effect_ledger set order_key = null, due_at = case when isfinite(due_at) then due_at else signalbox.now() end
        where channel_id = p_channel_id and order_key is not null and status in ('pending', 'ambiguous', 'failed');
    end if;
end
$$;
