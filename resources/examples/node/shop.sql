create table orders (id text primary key, total numeric not null, receipts integer not null default 0);
-- One row for each webhook that has been handled, with what was answered.
create table handled (webhook_id text primary key, answer jsonb);
