-- For functions that take a lock and must then see what its last holder committed.
create or replace function signalbox.require_read_committed() returns void
language plpgsql stable as $$
begin
    if current_setting('transaction_isolation') <> 'read committed' then
        raise 'this Signalbox function needs READ COMMITTED, but the transaction is %',
            upper(current_setting('transaction_isolation')) using errcode = 'SB400';
    end if;
end
$$;
